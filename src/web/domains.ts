// Parallel ignores a list of blocked domains beside a list of allowed ones, so we apply it too.

/** A domain as a model may write it: `Example.com`, `.gov`, `*.example.com` or a whole address. */
function parse(domain: string): URL | null {
  return URL.parse(`https://${domain.trim().replace(/^(\w+:\/\/)?\*?\.?/, "")}`);
}

/** Whether an address or a domain is in one of `domains`, or in a subdomain of one. */
export function isWithin(address: string, domains: readonly string[]): boolean {
  const url = parse(address);
  const hostOf = ({ hostname }: URL) => `.${hostname.replace(/\.$/, "")}`;
  return domains.map(parse).some((domain) =>
    url && domain && hostOf(url).endsWith(hostOf(domain)) &&
    url.pathname.startsWith(domain.pathname)
  );
}

/** The part of the two lists that Parallel can apply. Throws when they leave nothing to search. */
export function sourcePolicy(
  allowed: readonly string[],
  blocked: readonly string[],
): { include_domains: string[] } | { exclude_domains: string[] } | undefined {
  if (allowed.length === 0) {
    return blocked.length > 0 ? { exclude_domains: [...blocked] } : undefined;
  }
  const include_domains = allowed.filter((domain) => !isWithin(domain, blocked));
  if (include_domains.length > 0) return { include_domains };
  throw new Error("Every allowed domain is also blocked, so there is nothing to search.");
}
