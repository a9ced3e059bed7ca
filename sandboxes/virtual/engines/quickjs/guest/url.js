// URLs. The host parses them.
const { coded, host, INSPECT, unsupported } = require("./host.js");
const { bindParams, URLSearchParams } = require("./url_params.js");

const PARTS = "href origin protocol username password host hostname port pathname search hash"
  .split(" ");

function parseParts(input, base) {
  return host("parseUrl", PARTS, String(input), base === undefined ? base : String(base));
}

class URL {
  #parts;
  #params;
  #loadParams;

  static {
    PARTS.forEach((name, i) =>
      Object.defineProperty(this.prototype, name, {
        enumerable: true,
        get() {
          return this.#parts[i];
        },
        set(value) {
          this.#change(name, value);
          this.#loadParams?.(this.search);
        },
      })
    );
  }

  constructor(input, base) {
    this.#parts = parseParts(input, base);
    if (this.#parts) return;
    throw Object.assign(coded(TypeError, "ERR_INVALID_URL", "Invalid URL"), { input });
  }

  static canParse = (input, base) => parseParts(input, base) !== undefined;
  static parse = (input, base) => URL.canParse(input, base) ? new URL(input, base) : null;

  #change(name, value) {
    this.#parts = host("changeUrl", PARTS, this.href, name, String(value));
  }

  get searchParams() {
    this.#params ??= new URLSearchParams(this.search);
    this.#loadParams ??= bindParams(this.#params, (query) => this.#change("search", query));
    return this.#params;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  [INSPECT](depth, options, inspect) {
    const names = PARTS.toSpliced(-1, 0, "searchParams");
    const fields = Object.fromEntries(names.map((name) => [name, this[name]]));
    return depth < 0 ? "[URL]" : `URL ${inspect(fields, options)}`;
  }
}

function fileURLToPath(given) {
  const url = new URL(given);
  if (url.protocol === "file:") return decodeURIComponent(url.pathname);
  throw coded(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
}

function pathToFileURL(path) {
  const absolute = host("resolve", path).replace(/\/?$/, (end) => path.endsWith("/") ? "/" : end);
  return new URL(`file://${absolute.replace(/[%?#\\\s]/g, encodeURIComponent)}`);
}

/** The older parser, which also takes a path with no host. */
function parse(text, parsesQuery = false) {
  const [, protocol, auth, name, port, rest, search, hash] = (
    /^(?:([a-z][a-z\d+.-]*:)\/\/(?:([^/?#]*)@)?(\[.*?\]|[^/?#:]*)(?::(\d+))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is
  ).exec(text.trim().replaceAll(" ", "%20"));
  if (!protocol && /^[a-z][a-z\d+.-]*:/i.test(text)) throw unsupported("This URL", "use new URL()");
  const pathname = rest || (protocol && "/");
  const query = search?.slice(1);
  const fields = {
    protocol: protocol?.toLowerCase(),
    slashes: protocol && true,
    auth: auth && decodeURIComponent(auth),
    host: name && name.toLowerCase() + (port ? `:${port}` : ""),
    port,
    hostname: name?.toLowerCase().replace(/^\[|\]$/g, ""),
    hash,
    search,
    query: parsesQuery ? require("./querystring.js").parse(query) : query,
    pathname,
    path: (pathname ?? "") + (search ?? "") || null,
  };
  const url = new (class Url {})();
  for (const [key, value] of Object.entries(fields)) url[key] = value ?? null;
  return Object.assign(url, { href: format(url) });
}

function format(url, options) {
  if (Object(options) === options) throw unsupported("url.format with options", "set the parts");
  if (typeof url === "string") return parse(url).href;
  if (url instanceof URL) return url.href;
  const lead = (mark, text) => text && !text.startsWith(mark) ? mark + text : text ?? "";
  const name = url.host ?? (url.hostname && url.hostname + lead(":", String(url.port ?? "")));
  const auth = url.auth ? `${encodeURIComponent(url.auth).replace("%3A", ":")}@` : "";
  const query = typeof url.query === "object"
    ? require("./querystring.js").stringify(url.query)
    : "";
  return [
    url.protocol?.replace(/:?$/, ":"),
    name || url.slashes ? `//${auth}${name ?? ""}${lead("/", url.pathname)}` : url.pathname,
    lead("?", url.search || query),
    lead("#", url.hash),
  ].join("");
}

module.exports = { URL, URLSearchParams, fileURLToPath, format, parse, pathToFileURL };
