// A link to hand out: to scan across the room, to copy, or to share.

import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { t } from "#messages/lobby";
import { Sheet } from "../kinds/table/Sheets";

function QrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { ecc: "M", border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("lobby-link-as-code")}>
      <path d={squares.join("")} />
    </svg>
  );
}

function Link({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = async () => {
    field.current?.select();
    // A page on a home network is not served over TLS, and so has no clipboard API.
    const copying = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    setCopied((await copying) || document.execCommand("copy"));
  };
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  return (
    <>
      {isLocal ? (
        <p class="local">
          {t("lobby-local-link")
            .split("`")
            .map((piece, index) => (index % 2 === 1 ? <code key={piece}>{piece}</code> : piece))}
        </p>
      ) : (
        <QrCode link={link} />
      )}
      <input
        ref={field}
        aria-label={t("lobby-link")}
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="buttons">
        {"share" in navigator && (
          <button type="button" class="button" onClick={() => navigator.share({ url: link }).catch(() => {})}>
            {t("lobby-share")}
          </button>
        )}
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {isCopied ? t("lobby-copied") : t("lobby-copy-link")}
        </button>
      </div>
    </>
  );
}

interface Props {
  title: string;
  explanation: string;
  /** None if this browser was never given it. */
  link: string | undefined;
  /** Gives a new link, which ends the old one. Only the host can. */
  renew?: () => Promise<string>;
  close: () => void;
}

export function Invitation({ title, explanation, renew, close, ...given }: Props) {
  const [link, setLink] = useState(given.link);
  const [status, setStatus] = useState<string>();
  const replace = async () => {
    try {
      setLink(await renew?.());
      setStatus(t("lobby-link-renewed"));
    } catch (error) {
      setStatus((error as Error).message);
    }
  };
  return (
    <Sheet title={title} kind="invitation" close={close}>
      <p>{link ? explanation : t("lobby-link-unknown")}</p>
      {link && <Link key={link} link={link} />}
      {renew && (
        <div class="renew">
          <p role="status">{status ?? t("lobby-new-link-warning")}</p>
          <button type="button" class="button" onClick={replace}>
            {t("lobby-new-link")}
          </button>
        </div>
      )}
    </Sheet>
  );
}
