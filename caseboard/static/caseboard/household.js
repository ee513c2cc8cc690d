// A link to an anchor that is on another tab of the household's page goes on to that tab.
"use strict";

function followAnchor() {
  const tab = document.querySelector(`.tabs [data-anchors~="${CSS.escape(location.hash.slice(1))}"]:not([aria-current])`);
  if (tab) location.replace(tab.href + location.hash);
}

addEventListener("hashchange", followAnchor);
followAnchor();
