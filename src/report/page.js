// Inside a notebook, the frame takes the height of the page.
if (window.frameElement) {
  const fit = () => (frameElement.style.height = document.documentElement.offsetHeight + 2 + "px");
  new ResizeObserver(fit).observe(document.documentElement);
}
