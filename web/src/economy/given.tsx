/** The files that the user gives. */

import type { Problem } from "../engine/messages";
import { FileZone } from "../shared/files";
import { counted } from "../shared/numbers";
import { ProblemText } from "../shared/work";
import { Paste } from "./paste";
import { rootOf, roots } from "./requests";
import type { Desk } from "./state";

/** The file, archive or folder of the user's that a problem lies in. */
export function blamed(desk: Desk, problem: Problem | undefined): string | undefined {
  return roots(desk.question.files).find((root) => problem?.file !== undefined && rootOf(problem.file) === root);
}

export function Given({ desk, problem }: { desk: Desk; problem: Problem | undefined }) {
  const {
    notice,
    question: { files },
  } = desk;
  const inFolder = (root: string) => files.filter(({ name }) => name.startsWith(`${root}/`)).length;
  return (
    <section>
      <h2>Files</h2>
      <FileZone label="Choose files" takesFolders onFiles={desk.take}>
        Drop a server's folder, archives, workbooks or CSV files here.
      </FileZone>
      <ul class="files">
        {roots(files).map((root) => (
          <li key={root}>
            <div>
              <span>
                {root} {inFolder(root) > 0 && <small>{counted(inFolder(root), "file")}</small>}
              </span>
              {desk.isExample ? (
                <small>an example</small>
              ) : (
                <button class="plain" aria-label={`Remove ${root}`} onClick={() => desk.remove(root)}>
                  Remove
                </button>
              )}
            </div>
            {problem && blamed(desk, problem) === root && <ProblemText problem={problem} />}
          </li>
        ))}
      </ul>
      {notice && (
        <p class="warning" role="status">
          {notice.text}{" "}
          <button class="plain" onClick={notice.undo}>
            Undo
          </button>
        </p>
      )}
      <Paste desk={desk} />
    </section>
  );
}
