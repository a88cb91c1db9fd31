export function Rps() {
  return null;
}
