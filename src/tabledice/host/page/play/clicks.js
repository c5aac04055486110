// The second half of a double click would land on whatever took the button's place.

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24;

/** @type {PointerEvent | undefined} */
let lastDown;
let isSecondTap = false;

// Not every phone counts taps, as browsers count a mouse's clicks.
addEventListener("pointerdown", (down) => {
  isSecondTap =
    lastDown?.pointerType === "touch" &&
    down.timeStamp - lastDown.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(down.x - lastDown.x, down.y - lastDown.y) < FINGER_PX;
  lastDown = down;
});

/** Only a button of the class `repeats` may be pressed twice in a moment. @param {HTMLElement} area */
export function ignoreSecondClicks(area) {
  /** @param {MouseEvent} click */
  const ignore = (click) => {
    const isSecond = click.detail > 1 || (click.detail === 1 && isSecondTap);
    const pressed = click.target instanceof Element && click.target.closest("button");
    if (!isSecond || !pressed || pressed.classList.contains("repeats")) return;
    click.stopPropagation();
    click.preventDefault();
  };
  area.addEventListener("click", ignore, { capture: true });
}
