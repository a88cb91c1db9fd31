/** What the library has drawn. It escapes users' text, and the page's policy would run no script of theirs. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

/** Markup from the library, and from nowhere else. */
export function Drawn({ html }: { html: string }) {
  return <div class="drawn" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** The headline and the body of a report, set in the page, with `children` between them. */
export function ReportView({ report, children }: { report: string; children?: ComponentChildren }) {
  const { headline, body } = useMemo(() => {
    const page = new DOMParser().parseFromString(report, "text/html");
    for (const script of page.querySelectorAll("script")) script.remove();
    for (const scroller of page.querySelectorAll<HTMLElement>(".scroll")) scroller.tabIndex = 0;
    return { headline: page.querySelector("h1")?.textContent, body: page.querySelector("main")?.innerHTML ?? "" };
  }, [report]);
  return (
    <>
      <h2 class="headline">{headline}</h2>
      {children}
      <Drawn html={body} />
    </>
  );
}
