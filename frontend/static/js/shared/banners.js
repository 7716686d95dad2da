/**
 * Shows or hides one of the notices that lie over the top of any page.
 *
 * @param {"logged-out" | "outdated" | "incomplete" | "gone" | "race" | "news" | "offline" | "install"} name
 */
export function showBanner(name, shown = true) {
  const banner = document.getElementById(`banner-${name}`);
  if (!banner) return;
  banner.hidden = !shown;
  banner.onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.value === "reload") location.reload();
    else banner.hidden = true;
  };
}

/** The host's notice covers a game's header, so it stays closed until its text changes. */
export function showSiteNotice() {
  const notice = document.querySelector("dialog.site-notice");
  if (!(notice instanceof HTMLDialogElement)) return;
  notice.open = true;
  try {
    notice.open = localStorage["kingsite:notice"] !== notice.textContent;
    notice.onsubmit = () => localStorage.setItem("kingsite:notice", `${notice.textContent}`);
  } catch {
    // Storage is blocked, so it shows each time.
  }
}
