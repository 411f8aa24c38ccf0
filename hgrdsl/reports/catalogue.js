document.querySelector("input").addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/);
  for (const article of document.querySelectorAll("article")) {
    const sources = [...article.querySelectorAll(".formula")].map((formula) => formula.title);
    const text = [article.textContent, ...sources].join(" ").toLowerCase();
    article.hidden = !words.every((word) => text.includes(word));
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
});
