// Asks for news of a live match until it is over, and goes on asking when a request fails.
"use strict";

const NEWS_MILLISECONDS = 40;
const [FIRST_RETRY, SLOWEST_RETRY, LOST_AFTER, LONGEST_WAIT] = [200, 2000, 3000, 15000];

function showStatus(kind, text) {
  setText(byId("status"), text);
  byId("status").className = kind;
  byId("save").classList.toggle("urgent", kind === "over" || kind === "lost");
}

// Null if it failed.
async function fetchNews({ last, received }) {
  try {
    const query = `news?step=${last + 1}&drawing=${received.drawings.length}`;
    return await (await fetch(query, { signal: AbortSignal.timeout(LONGEST_WAIT) })).json();
  } catch {
    return null;
  }
}

async function followLive(playback, onNews) {
  const { match, replay } = playback;
  showStatus("live", "● live");
  for (let waited = 0; ;) {
    const news = await fetchNews(replay);
    if (!news) {
      if (waited < LOST_AFTER) showStatus("retrying", "○ reconnecting");
      else showStatus("lost", "✕ no connection; still trying");
      const wait = clamp(waited, FIRST_RETRY, SLOWEST_RETRY);
      waited += wait;
      await sleep(wait);
    } else if (news.live !== match.live) {
      showStatus("lost", "✕ this address now shows other play; reload for it");
      break;
    } else {
      waited = 0;
      onNews(news);
      showStatus(...(news.over ? ["over", GameView.words.over] : ["live", "● live"]));
      if (news.over) break;
      await sleep(NEWS_MILLISECONDS);
    }
  }
  if (playback.isFollowing) playback.seek(replay.last);
  playback.set({ isLive: false });
}
