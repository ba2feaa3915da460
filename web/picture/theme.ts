export interface Theme {
  surface: string;
  /** Behind toolbars and lists. */
  raised: string;
  border: string;
  ink: string;
  muted: string;
  accent: string;
  danger: string;
  edge: string;
  /** For nodes outside every group. */
  other: string;
  palette: readonly string[];
}

export const FONT = '"Inter Variable", Inter, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif';

/** Okabe and Ito's palette, which suits colour-blind readers. On white, Paul Tol's indigo replaces their yellow. */
export const THEMES = {
  light: {
    surface: "#ffffff",
    raised: "#f7f8fa",
    border: "#e2e5eb",
    ink: "#171b26",
    muted: "#5b6475",
    accent: "#0b63b6",
    danger: "#b3261e",
    edge: "#7c879b",
    other: "#b4bac6",
    palette: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288"],
  },
  dark: {
    surface: "#11151e",
    raised: "#171c28",
    border: "#293042",
    ink: "#e9ecf3",
    muted: "#9aa4b8",
    accent: "#6cb8ff",
    danger: "#ff9c94",
    edge: "#7683a0",
    other: "#566077",
    palette: ["#1f86d1", "#e69f00", "#00ad7e", "#d886b4", "#8ad0f7", "#e2670d", "#f0e442"],
  },
} satisfies Record<string, Theme>;

export const COLOR_COUNT = THEMES.light.palette.length;
