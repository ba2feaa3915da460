/** The plots that need no DOM. This is all that the command may import from here; the element uses the parts. */
export { htmlPlot } from "./html.js";
export { checkDisplay, svgPlot } from "./plot.js";
