const HEADER = /^(<[^<>]*[^<>\s]\s*>|\|[^|]*[^|\s]\s*\|)$/;
const IN_STARS = /^\*[^*]*[^*\s]\s*\*$/;
const PICTURE = /^[^>~].*\.(png|jpe?g|gif|svg|webp|avif|bmp)$/i;
const WAS = /^~\s*was\b/i;

/** The first and last line of each section of a story. Blank lines and comments before a header go with neither. */
export function sections(text: string): { start: number; end: number }[] {
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((line, number) => ({ line: line.replace(/\p{Cf}/gu, "").trim(), number }))
    .filter(({ line }) => line && !line.startsWith("//"));
  const pictureAt = (index: number): boolean => {
    const line = lines[index]?.line ?? "";
    return WAS.test(line) ? pictureAt(index + 1) : PICTURE.test(line);
  };
  const found: { start: number; end: number }[] = [];
  for (const [index, { line, number }] of lines.entries()) {
    if (HEADER.test(line) || (IN_STARS.test(line) && pictureAt(index + 1))) found.push({ start: number, end: number });
    const last = found.at(-1);
    if (last) last.end = number;
  }
  return found.filter(({ start, end }) => end > start);
}
