/**
 * Shows or hides one of the notices that lie over the top of any page.
 *
 * @param {"logged-out" | "outdated" | "incomplete" | "gone" | "race"} name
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
