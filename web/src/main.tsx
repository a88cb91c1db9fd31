import "../../src/report/page.css";
import "./style.css";

import { render } from "preact";

import { App } from "./app";
import { lackingFeatures } from "./engine/module";
import { keepDroppedFiles } from "./shared/files";
import { openStorage } from "./shared/storage";

async function start(root: HTMLElement): Promise<void> {
  const lacking = lackingFeatures();
  if (lacking.length > 0) {
    const text = `outwit needs ${lacking.join(" and ")}, which this browser lacks or has turned off.`;
    render(<p class="lacking">{text} Browsers since 2023 have all that it needs.</p>, root);
    return;
  }
  keepDroppedFiles();
  await openStorage();
  render(<App />, root);
}

void start(document.getElementById("app") ?? document.body);
