// How long this copy of the page's script is in charge. After a save, the preview runs a newer copy in the same
// document: that one's first act ends this one, and gives the preview its moment to change the HTML.

const START = "blackboard:start";
const controller = new AbortController();

dispatchEvent(new Event(START));
addEventListener(START, () => controller.abort(), { once: true });

/** The options for a listener that should end with this copy. */
export const visit = { signal: controller.signal };
