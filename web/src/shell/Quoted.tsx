/** One of the engine's messages, with what it quotes in backticks set as code. */
export function Quoted({ text }: { text: string }) {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  return <>{sentence.split("`").map((piece, index) => (index % 2 === 1 ? <code dir="auto">{piece}</code> : piece))}</>;
}
