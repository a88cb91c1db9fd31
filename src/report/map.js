(() => {
  const { spots, frames } = JSON.parse(document.getElementById("film").textContent);
  const slider = document.getElementById("turn");
  const all = (selector) => document.querySelectorAll(selector);

  function show() {
    const { story, share, road, teddies } = frames[slider.value];
    document.getElementById("story").textContent = story;
    slider.setAttribute("aria-valuetext", story);
    for (const cursor of all(".cursor")) for (const end of ["x1", "x2"]) cursor.setAttribute(end, share);
    for (const edge of all("[data-road]")) edge.classList.toggle("on", edge.dataset.road === road);
    teddies.forEach(([at, wealth], seat) => {
      const [token, { cells }] = [all(".teddy")[seat], all("#seats tbody tr")[seat]];
      token.style.display = at === null ? "none" : "";
      cells[1].textContent = at === null ? "evicted" : spots[at].name;
      cells[2].textContent = wealth;
      if (at === null) return;
      // Teddies at one exchange stand side by side, in rows of four.
      const here = teddies.flatMap(([other], i) => (other === at ? [i] : []));
      const [rank, row] = [here.indexOf(seat) % 4, Math.floor(here.indexOf(seat) / 4)];
      const across = rank - (Math.min(4, here.length - 4 * row) - 1) / 2;
      token.setAttribute("transform", `translate(${spots[at].x + 15 * across} ${spots[at].y - 15 * row})`);
    });
  }

  slider.addEventListener("input", show);
  for (const button of all("[data-step]")) {
    button.addEventListener("click", () => {
      slider.stepUp(Number(button.dataset.step));
      show();
    });
  }
  show();
})();
