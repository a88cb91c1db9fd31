export function Wonders() {
  return null;
}
