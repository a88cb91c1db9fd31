/** Resources, each with its name and a dot of its colour. */

import { Fragment } from "preact";

/** Like units are counted: `2 stone`. */
export function Units({ units }: { units: readonly string[] }) {
  return (
    <span class="units">
      {[...new Set(units)].map((unit) => {
        const count = units.filter((other) => other === unit).length;
        return (
          <Fragment key={unit}>
            <span class="unit">
              {unit.split("/").map((resource) => (
                <i key={resource} data-resource={resource} />
              ))}
              {count > 1 && `${count} `}
              {unit.replaceAll("/", "/\u200b")}
            </span>{" "}
          </Fragment>
        );
      })}
    </span>
  );
}
