/** The frame of the page, and the tool that the address names. */

import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";

import { Economy } from "./economy/economy";
import { Market } from "./market/market";
import { Puzzles } from "./puzzles/puzzles";
import { Rps } from "./rps/rps";
import { useStorageTrouble } from "./shared/storage";
import { ProblemText } from "./shared/work";
import { Wonders } from "./wonders/wonders";

const TOOLS = [
  {
    address: "#economy",
    name: "Economy",
    lead: "Every exploit in a game's prices and recipes, or a proof that there is none.",
    Tool: Economy,
  },
  { address: "#market", name: "Market", lead: "Teddies trade across a map, and the richest wins.", Tool: Market },
  {
    address: "#rps",
    name: "Rock-paper-scissors",
    lead: "Play programs that read your habits, and evolve one against yourself.",
    Tool: Rps,
  },
  { address: "#wonders", name: "7 Wonders", lead: "The cheapest way to build each card in your hand.", Tool: Wonders },
  {
    address: "#puzzles",
    name: "Puzzles",
    lead: "Searches and greedy answers, each beside the exact one.",
    Tool: Puzzles,
  },
] as const;

function useAddress(): string {
  const [address, setAddress] = useState(location.hash);
  useEffect(() => {
    const follow = () => setAddress(location.hash);
    window.addEventListener("hashchange", follow);
    follow();
    return () => window.removeEventListener("hashchange", follow);
  }, []);
  return address;
}

/** A fault in one tool leaves the others within reach. */
function Contained({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  return error instanceof Error ? (
    <ProblemText problem={{ text: `This tool has a fault: ${error.message}` }} />
  ) : (
    <>{children}</>
  );
}

export function App() {
  const address = useAddress();
  const trouble = useStorageTrouble();
  const { Tool, ...shown } = TOOLS.find((tool) => tool.address === address) ?? TOOLS[0];
  useEffect(() => {
    document.title = `${shown.name} · outwit`;
  }, [shown.name]);
  return (
    <>
      <header class="top">
        <span class="wordmark">outwit</span>
        <nav aria-label="Tools">
          {TOOLS.map(({ address, name }) => (
            <a key={address} href={address} aria-current={address === shown.address ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <div class="title">
          <h1>{shown.name}</h1>
          <p>{shown.lead}</p>
        </div>
        {trouble && <p class="warning">{trouble}</p>}
        <Contained key={shown.address}>
          <Tool />
        </Contained>
      </main>
      <footer>
        Everything runs in this page. No file leaves your machine, and your work is kept in this browser alone.
      </footer>
    </>
  );
}
