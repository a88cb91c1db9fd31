/** A log of the user's. */

import type { UserFile } from "../engine/messages";
import { FileZone, type Offered, readAll } from "../shared/files";
import { useStored } from "../shared/storage";
import { useReply } from "../shared/work";
import { Layout } from "./layout";
import { ask, engine } from "./requests";
import { Watch } from "./watch";

export function LogView() {
  const [log, setLog] = useStored<UserFile[] | null>("market.log", null);
  const asked = useReply(engine, log ? ask.log(log) : undefined);
  async function take(offered: Offered[], signal: AbortSignal): Promise<void> {
    if (offered.length > 1) throw new Error("Give one log at a time.");
    const files = await readAll(offered, signal);
    // A log that is refused does not take the place of the one in hand.
    await engine.call(ask.log(files), { signal });
    setLog(files);
  }
  const given = (
    <>
      <h2>Log</h2>
      <FileZone label="Choose a log" onFiles={take}>
        Drop what <code>outwit market play --log</code> wrote.
      </FileZone>
      {log && <p class="note">{log[0]?.name}</p>}
    </>
  );
  return (
    <Layout asked={asked} doing="Refereeing" given={given}>
      {asked.reply ? (
        <Watch watched={asked.reply.answer} />
      ) : (
        <p>A log is refereed again, and then shown on its map.</p>
      )}
    </Layout>
  );
}
