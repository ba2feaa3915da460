import { FONT, THEMES, type Theme } from "../../picture/theme.js";

const variables = ({ palette: _, ...colors }: Theme) =>
  Object.entries(colors)
    .map(([name, color]) => `--${name}: ${color};`)
    .join("");

export const STYLES = `
:host { display: block; container-type: inline-size; width: 100%; }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }

.frame {
  ${variables(THEMES.light)}
  color-scheme: light; position: relative; display: flex; flex-direction: column; height: 100%; overflow: hidden;
  border: 1px solid var(--border); border-radius: 12px; background: var(--surface); color: var(--ink);
  font: 13px/1.4 ${FONT}; font-variant-numeric: tabular-nums; text-align: start;
}
.frame[data-theme="dark"] { ${variables(THEMES.dark)} color-scheme: dark; }

svg { flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linecap: round; stroke-linejoin: round; }
b { font-weight: 650; }
small { color: var(--muted); font-size: 12px; }
button, select, input { height: 30px; padding: 0 10px; border: 1px solid var(--border); border-radius: 8px; background: var(--surface); color: inherit; font: inherit; }
button { display: inline-flex; align-items: center; gap: 6px; white-space: nowrap; cursor: pointer; }
button:hover:enabled { border-color: var(--muted); }
button > span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
button.icon { flex: none; justify-content: center; width: 28px; height: 28px; padding: 0; color: var(--muted); }
:disabled { opacity: 0.5; cursor: default; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }

.toolbar, .footer { display: flex; flex: none; flex-wrap: wrap; align-items: center; gap: 8px 16px; padding: 9px 12px; background: var(--raised); }
.toolbar { border-bottom: 1px solid var(--border); }
.toolbar label { display: flex; align-items: center; gap: 7px; }
.toolbar label span { color: var(--muted); }
select { max-width: 130px; padding: 0 4px; }
.search { position: relative; flex: 1 1 110px; max-width: 220px; }
.search svg { position: absolute; top: 7px; left: 9px; color: var(--muted); }
.search input { width: 100%; padding-left: 31px; }
.hint:not(:empty) { position: absolute; z-index: 3; top: 34px; left: 0; width: max-content; max-width: min(40ch, 85cqw); padding: 5px 10px; border: 1px solid var(--border); border-radius: 8px; background: var(--surface); overflow-wrap: anywhere; }
::placeholder { color: var(--muted); }
.downloads { display: flex; gap: 6px; margin-left: auto; }

.body { position: relative; display: flex; flex: 1 1 var(--pane-height, 460px); min-height: 0; }
.panes { display: flex; flex: 1; min-width: 0; }
.pane { display: flex; flex: 1; flex-direction: column; min-width: 0; }
.pane:not([hidden]) + .pane { border-left: 1px solid var(--border); }
.heading { display: flex; align-items: baseline; gap: 8px; padding: 9px 8px 0 16px; line-height: 26px; }
.caption { color: var(--muted); font-size: 12px; line-height: 1.2; }
.stage { position: relative; flex: 1; min-height: 0; overflow: hidden; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: grab; touch-action: pan-y; }
canvas.zoomed { touch-action: none; }
canvas.pointing { cursor: pointer; }
canvas.cloud { pointer-events: none; }
.sampled { position: absolute; bottom: 12px; left: 16px; color: var(--muted); font-size: 12px; }
.zoom { display: flex; align-self: start; margin-left: auto; }
.zoom button { width: 26px; height: 26px; border-color: transparent; }

.inspector { flex: none; width: 236px; padding: 8px 8px 10px; overflow-y: auto; border-left: 1px solid var(--border); }
.inspector:empty { display: none; }
.inspector p { margin: 0 8px; color: var(--muted); font-size: 12px; overflow-wrap: anywhere; }
.name { display: flex; align-items: center; gap: 6px; min-height: 28px; padding-left: 8px; font-size: 14px; overflow-wrap: anywhere; }
.name button { margin-left: auto; border-color: transparent; }
.tabs { display: flex; margin: 10px 0 0; padding: 2px; border-radius: 9px; background: color-mix(in srgb, var(--border) 60%, transparent); }
.tabs button { flex: auto; justify-content: center; height: 26px; padding: 0 6px; border-color: transparent; border-radius: 7px; background: none; color: var(--muted); }
.tabs button[aria-pressed="true"] { background: var(--surface); box-shadow: 0 1px 2px #0003; color: var(--ink); }
.waiting button { height: 26px; margin: 8px; }
.inspector .reason { display: -webkit-box; margin: 1px 4px 4px 28px; overflow: hidden; font-size: 11.5px; line-height: 1.3; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.columns { display: flex; justify-content: space-between; margin: 16px 8px 6px; color: var(--muted); font-size: 10.5px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(200px, 1fr)); gap: 3px; margin: 0; padding: 0; list-style: none; }
li button {
  width: 100%; height: 29px; padding: 0 8px 0 6px; border-color: transparent; border-radius: 6px;
  background: linear-gradient(90deg, color-mix(in srgb, var(--accent) 9%, transparent) var(--share), transparent 0) border-box;
}
li small { margin-left: auto; }

.footer { gap: 2px 16px; min-height: 42px; padding: 5px 8px; border-top: 1px solid var(--border); }
.legend { display: flex; flex: 1 1 auto; flex-wrap: wrap; gap: 0 2px; max-width: 100%; max-height: 91px; overflow-y: auto; }
.legend button { gap: 4px; max-width: 200px; height: 26px; padding: 0 8px 0 4px; border-color: transparent; border-radius: 13px; background: none; font-size: 12px; }
.legend small { padding: 0 5px; border-radius: 8px; background: color-mix(in srgb, var(--border) 65%, transparent); font-size: 10.5px; }
.legend button[aria-pressed="true"] { border-color: var(--accent); background: var(--surface); }
.status { position: relative; display: flex; align-items: center; gap: 10px; padding-left: 8px; color: var(--muted); font-size: 12px; }
.status summary { padding: 4px 0; color: var(--ink); white-space: nowrap; cursor: pointer; }
.status ul { position: absolute; z-index: 2; right: 0; bottom: 100%; box-sizing: border-box; width: min(52ch, 85cqw); max-height: 220px; margin: 0 0 10px; padding: 10px 12px 10px 26px; overflow: auto; border: 1px solid var(--border); border-radius: 8px; background: var(--surface); color: var(--ink); overflow-wrap: anywhere; }
.status button { height: 26px; color: var(--ink); }

progress { position: absolute; z-index: 1; top: 0; left: 0; width: 100%; height: 3px; border: 0; background: none; appearance: none; }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--accent); }
progress::-moz-progress-bar { background: var(--accent); }
.alert:not(:empty) { position: absolute; z-index: 2; inset: 0; display: grid; place-content: center; padding: 24px; overflow: auto; background: var(--surface); }
.alert b { color: var(--danger); font-size: 16px; }
.alert p { max-width: 60ch; margin: 6px 0 0; font-size: 14px; overflow-wrap: anywhere; }
.remedies { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 14px; }
.remedies button { height: auto; min-height: 30px; white-space: normal; }
.spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.compact .toolbar, .compact .inspector, .compact .status:has(button:first-of-type[hidden]) { display: none; }

@container (width < 860px) {
  .body { flex-basis: auto; flex-direction: column; overflow-y: auto; }
  .panes { flex: 1 1 var(--pane-height, 360px); min-height: 200px; }
  .inspector { width: auto; border-top: 1px solid var(--border); border-left: 0; }
  .columns { margin-top: 10px; }
}
@container (540px <= width < 660px) {
  .toolbar { gap: 8px; }
  .toolbar label span { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
}
@container (width < 540px) {
  .toolbar { gap: 8px; }
  .search { max-width: none; }
  .toolbar label { flex: 1 1 40%; order: 1; }
  .toolbar select { flex: 1; max-width: none; min-width: 0; }
  .alert:not(:empty) { align-content: start; }
  .frame:not(.compact) .footer { display: contents; }
  .frame:not(.compact) .toolbar { order: -2; }
  .frame:not(.compact) .status { flex: none; flex-wrap: wrap; gap: 2px 10px; order: -1; min-height: 37px; padding: 5px 12px; border-bottom: 1px solid var(--border); }
  .frame:not(.compact) .status > span { flex: 1 1 30%; }
  .frame:not(.compact) .status ul { top: 100%; right: 12px; bottom: auto; z-index: 3; }
  .frame:not(.compact) .legend { flex: none; padding: 5px 8px; border-top: 1px solid var(--border); background: var(--raised); }
  .panes { flex: 1 0 auto; flex-direction: column; }
  .pane { flex: 1 1 var(--pane-height, 320px); }
  .pane:not([hidden]) + .pane { border-top: 1px solid var(--border); border-left: 0; }
}
`;
