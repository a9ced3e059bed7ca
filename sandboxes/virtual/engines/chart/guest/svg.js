// Vega's SVG writer works out and escapes every attribute of every shape. This one does so once for
// each style, which makes a chart of many points ten times as quick, and its file smaller.
const vega = require("vega");

const SHARES_STYLES = new Set(["symbol", "rect", "rule"]);

const round = (number) => Math.round((number || 0) * 100) / 100;

class Renderer extends vega.SVGStringRenderer {
  mark(markup, scene) {
    if (scene.role !== "mark" || !SHARES_STYLES.has(scene.marktype)) {
      return super.mark(markup, scene);
    }
    // Vega writes the group, with its clip, and closes it. The shapes go in before that.
    const close = () => {
      this.#writeShapes(markup, scene);
      return markup.close();
    };
    return super.mark({ open: markup.open, close }, { ...scene, items: [] });
  }

  #writeShapes(markup, scene) {
    const { tag, attr: geometry } = vega.Marks[scene.marktype];
    const isSymbol = scene.marktype === "symbol";
    const styles = new Map();
    let place;
    const emit = (name, value) => place += ` ${name}="${value}"`;
    vega.sceneVisit(scene, (item) => {
      const { fill, stroke } = item;
      const key =
        `${fill?.stops ? JSON.stringify(fill) : fill} ${
          stroke?.stops ? JSON.stringify(stroke) : stroke
        } ${item.opacity} ${item.fillOpacity} ` +
        `${item.strokeOpacity} ${item.strokeWidth} ${item.strokeDash} ${item.shape} ${item.size}`;
      if (!styles.has(key)) {
        const { transform: _, ...style } = this.attr(scene, item, isSymbol ? geometry : [], tag);
        if (isSymbol) style.d = style.d?.replace(/(\.\d\d)\d+(?![\de])/g, "$1");
        // With one paint it looks the same, and resvg needs no layer for each shape.
        if (style.opacity < 1 && !(style.fill && style.stroke)) {
          const name = style.stroke ? "stroke-opacity" : "fill-opacity";
          Object.assign(style, { [name]: (style[name] ?? 1) * style.opacity, opacity: null });
        }
        styles.set(key, String(vega.markup().open(tag, style).close()).slice(1, -2));
      }
      place = "";
      if (!isSymbol) geometry(emit, item, this);
      else {emit(
          "transform",
          `translate(${round(item.x)},${round(item.y)})${
            item.angle ? ` rotate(${+item.angle})` : ""
          }`,
        );}
      markup.open(styles.get(key) + place).close();
    });
  }
}

vega.renderModule("svg", { ...vega.renderModule("svg"), headless: Renderer });
