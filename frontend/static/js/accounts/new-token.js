/** This page answered a form. Without this, reloading it would make a second token. */

history.replaceState(null, "", "/settings/#tokens");
