const textOf = (html) =>
  html.replace(/<[^>]*>/g, '').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

const allOf = (html, tags) =>
  [...html.matchAll(new RegExp(`<(${tags})(?: [^>]*)?>(.*?)</\\1>`, 'gs'))].map(([, , inner]) => inner);

/** What a page of `format=html` shows. Each row has its cells by their headings. */
export function tableIn(html) {
  const [headings, ...rows] = allOf(html, 'tr').map((row) => allOf(row, 'th|td').map(textOf));
  return {
    title: textOf(allOf(html, 'h1')[0]),
    about: textOf(allOf(html, 'p')[0]),
    rows: rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [headings[index], cell]))),
  };
}
