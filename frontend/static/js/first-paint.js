// A classic script, because modules run too late: cards in the page's HTML would flash in the wrong deck.
try {
  document.documentElement.dataset.deck = JSON.parse(localStorage["kingsite:deck"]);
} catch {
  // No deck was chosen, or storage is blocked.
}
