/** A server's URL as it may be shown or saved. It need not be well formed: all that could be a password goes. */
export function withoutPassword(url: string): string {
  const [scheme] = /^[a-z]+:\/\//i.exec(url) ?? [''];
  const rest = url.slice(scheme.length);
  const end = rest.lastIndexOf('@');
  const login = rest.slice(0, Math.max(end, 0));
  // Without a colon, what comes before the @ may be a password in the user's place.
  const user = scheme ? (/^([\w.-]+):/.exec(login)?.[1] ?? '') : '';
  const [server] = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d{1,5})?(\/\d*)?(?=$|[?#])/i.exec(rest.slice(end + 1)) ?? [];
  return `${scheme}${user && `${user}@`}${scheme && server && !login.includes('?') ? server : '...'}`;
}
