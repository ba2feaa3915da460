/** The site's pages. Each is an HTML fragment and a script of the same name, set in one layout. */

/** Teachers link to these files, whose names hold their numbers, so a new lesson goes last. */
export const LESSONS = [
  ["embedding", "What an embedding is"],
  ["walks", "Walks"],
  ["skip-gram", "Skip-gram"],
  ["roles", "Communities and roles"],
  ["classification", "Classification"],
  ["links", "Link prediction"],
  ["graphs", "Whole graphs"],
  ["averaging", "Averaging and features"],
].map(([name, title], index) => ({ source: `course/${name}`, file: `${index + 1}-${name}.html`, title }));

export const PLAYGROUND = { source: "playground/playground", file: "index.html", title: "Playground" };

type Page = typeof PLAYGROUND;

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true"><path d="M6 17 11 6l8 9z" fill="none" stroke="#8892a6" stroke-width="1.6"/><circle cx="6" cy="17" r="4" fill="#1f86d1"/><circle cx="11" cy="6" r="3.4" fill="#e69f00"/><circle cx="19" cy="15" r="3" fill="#009e73"/></svg>`;

/** Runs before a lesson is first painted. docs/course.md describes the theme and the message. */
const FRAMING = `{
  const root = document.documentElement;
  root.dataset.theme = new URLSearchParams(location.search).get("theme") ?? "";
  if (self !== top) {
    root.classList.add("framed");
    const report = () => parent.postMessage({ type: "node2vec-wasm:height", height: Math.ceil(root.getBoundingClientRect().height) }, "*");
    new ResizeObserver(report).observe(root);
  }
}`;

const UNLOADED = `for (const lab of document.querySelectorAll('.lab')) lab.innerHTML = '<p class=error role=alert>This experiment could not be loaded. Check the connection, and reload the page.</p>'`;

const link = ({ file }: Page, text: string, isCurrent = false) =>
  `<a href="${file}"${isCurrent ? ' aria-current="page"' : ""}>${text}</a>`;

function lesson(page: Page, fragment: string): string {
  const index = LESSONS.indexOf(page);
  const steps = LESSONS.map((other, place) =>
    link(other, `<b>${place + 1}</b> <span>${other.title}</span>`, other === page),
  );
  const next = LESSONS[index + 1] ?? PLAYGROUND;
  return `<nav class="steps chrome" aria-label="Lessons">${steps.join("")}</nav>
<main class="lesson">
<p class="eyebrow chrome">Lesson ${index + 1} of ${LESSONS.length}</p>
<h1>${page.title}</h1>
${fragment}
<p class="next chrome">${link(next, `Next: ${next.title} →`)}</p>
</main>`;
}

export function layout(page: Page, fragment: string): string {
  const isLesson = page !== PLAYGROUND;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · node2vec-wasm</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(LOGO)}">
<link rel="stylesheet" href="shared/site.css">
<script>${isLesson ? FRAMING : 'document.documentElement.classList.toggle("framed", self !== top)'}</script>
<script type="module" src="${page.source}.js"${isLesson ? ` onerror="${UNLOADED}"` : ""}></script>
<header class="chrome">
<a class="brand" href="${PLAYGROUND.file}">${LOGO}node2vec-wasm</a>
<nav aria-label="Site">${link(PLAYGROUND, "Playground", !isLesson)}${link(LESSONS[0], "Course", isLesson)}</nav>
</header>
${isLesson ? lesson(page, fragment) : fragment}
</html>
`;
}
