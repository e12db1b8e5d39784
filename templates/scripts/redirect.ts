// A shared link keeps its numbers and its place when its page has moved.

import { one, openable } from "./dom";

location.replace(openable(one<HTMLAnchorElement>("main a")?.href ?? "/") + location.search + location.hash);
