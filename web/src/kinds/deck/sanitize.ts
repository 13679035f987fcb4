// Makes what comes from a game's files safe to show: no scripts, no handlers, and nothing loaded from elsewhere.

import DOMPurify from "dompurify";

const TAGS =
  "a abbr b big blockquote br caption center cite code dd del div dl dt em figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark meter ol p pre q rp rt ruby s small span strong sub sup table tbody td tfoot th thead tr u ul";
const ATTRIBUTES = "align alt class color colspan dir height href lang max rowspan src start style title value width";
/** What could fetch something, or lift content out of its card. A backslash could disguise either. */
const UNSAFE_STYLE = /url|image|src|position|@|\\/i;

/** `addressOf` gives the address of a picture that the game ships. */
export function sanitizeHtml(html: string, addressOf: (src: string) => string | undefined): DocumentFragment {
  const options = { ALLOWED_TAGS: TAGS.split(" "), ALLOWED_ATTR: ATTRIBUTES.split(" "), ALLOW_DATA_ATTR: false };
  // The fragment belongs to an inert document, where nothing loads before it has been looked at.
  const fragment = DOMPurify.sanitize(html, { ...options, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
  for (const styled of fragment.querySelectorAll("[style]")) {
    if (UNSAFE_STYLE.test(styled.getAttribute("style") ?? "")) styled.removeAttribute("style");
  }
  for (const picture of fragment.querySelectorAll("img")) {
    const src = picture.getAttribute("src") ?? "";
    const address = src.startsWith("data:image/") ? src : addressOf(src);
    if (address) Object.assign(picture, { src: address, alt: picture.alt, draggable: false });
    else picture.replaceWith(picture.alt);
  }
  for (const link of fragment.querySelectorAll("a")) {
    if (/^(https?|mailto):/i.test(link.getAttribute("href") ?? ""))
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    else link.removeAttribute("href");
  }
  return fragment;
}

const SHAPES = "svg g path circle ellipse rect line polyline polygon defs clipPath mask text tspan";
/** The black square behind an icon as game-icons.net gives it out. */
const BACKDROP = /^M0[ ,]0h512v512H0z$/i;

/** An icon as a shape to fill with colour, or null if it is not one. */
export function sanitizeIcon(source: string): SVGSVGElement | null {
  const fragment = DOMPurify.sanitize(source.slice(Math.max(source.search(/<svg[\s>]/i), 0)), {
    ALLOWED_TAGS: SHAPES.split(" "),
    FORBID_ATTR: ["href", "xlink:href", "class", "filter"],
    RETURN_DOM_FRAGMENT: true,
  });
  const svg = fragment?.querySelector("svg");
  if (!svg) return null;
  for (const shape of [svg, ...svg.querySelectorAll<SVGElement>("*")]) {
    for (const paint of ["fill", "stroke"] as const) {
      const written = shape.style?.[paint] || shape.getAttribute(paint);
      if (written) shape.setAttribute(paint, written === "none" ? "none" : "currentColor");
    }
    if (shape.style?.strokeWidth) shape.setAttribute("stroke-width", shape.style.strokeWidth);
    shape.removeAttribute("style");
    for (const { name, value } of [...shape.attributes])
      if (/url\((?!['"]?#)/i.test(value)) shape.removeAttribute(name);
    if (BACKDROP.test(shape.getAttribute("d") ?? "")) shape.remove();
  }
  const [width, height] = ["width", "height"].map((side) => Number.parseFloat(svg.getAttribute(side) ?? "") || 512);
  if (!svg.hasAttribute("viewBox")) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return svg;
}
