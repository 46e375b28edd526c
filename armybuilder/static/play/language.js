// Takes up the page's language and its sentences. Import it before whatever says anything.

import { useLanguage } from "./numbers.js";
import { learnSentence } from "./sentences.js";

useLanguage(document.documentElement.lang);
for (const { content } of document.querySelectorAll("[data-sentences]")) {
  for (const { id, textContent, dataset } of content.querySelectorAll("p")) {
    learnSentence(id, textContent.trim(), dataset.count ? Number(dataset.count) : undefined);
  }
}
