import { type Group, styleOf } from "../../picture/coloring.js";
import { pathData, traceShape } from "../../picture/painter.js";
import type { SceneStyle } from "../../picture/scene.js";
import { h, icon } from "./dom.js";

export function swatch(group: Group, { theme }: SceneStyle): SVGElement {
  const { color, corners } = styleOf(group, theme);
  return icon(
    pathData((path) => traceShape(path, 8, 8, 4.8, corners)),
    color,
  );
}

/** Pressing an entry shows its group alone. */
export function legendEntries(style: SceneStyle, showOnly: (group: number | undefined) => void): HTMLElement[] {
  const { groups } = style.coloring;
  if (groups.length === 1 && groups[0].name === "") return [];
  const buttons = groups.map((group, index) => {
    const onclick = () => {
      const only = buttons[index].ariaPressed === "true" ? undefined : index;
      for (const [other, button] of buttons.entries()) button.ariaPressed = String(other === only);
      showOnly(only);
    };
    const attributes = { type: "button", title: group.name, "aria-pressed": String(style.only === index), onclick };
    const count = h("small", {}, group.count.toLocaleString("en"));
    return h("button", attributes, swatch(group, style), h("span", {}, group.name), " ", count);
  });
  return buttons;
}
