// The little of Online that the page needs before anyone chooses it.
import { siteAddress } from "../page/address.js";
import { byId, inputById } from "../page/dom.js";
import { _ } from "../i18n/messages.js";
import { offerFullPage, showAlert } from "../page/alert.js";

function obstacle() {
  if (!ONLINE) return _("This site was built without Online. Singleplayer and Local work here.");
  if (origin === "null") return _("Online cannot work in this frame. Open the full page to play with friends.");
  if (!isSecureContext && parent !== window)
    return _("Online cannot work in a page without https. Open the full page to play with friends.");
  if (!isSecureContext)
    return _(
      "Online needs a page that is served over https. Open this site’s https address, or ask its owner for one.",
    );
  return "";
}

export function refuseOnline() {
  const cause = obstacle();
  if (!cause) return false;
  showAlert(cause);
  if (parent !== window && ONLINE) offerFullPage(`${siteAddress()}?mode=online`);
  return true;
}

/** @param {() => void} join */
export function setUpOnline(join) {
  byId("code").inputMode = "url"; // on a phone, a Latin keyboard
  byId("code").onkeydown = (event) => {
    // An input method's Enter only settles its text. Safari marks that by the code alone.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    join();
  };
  const share = byId("share-invitation");
  share.hidden = !navigator.share || parent !== window; // a frame may not open the sheet
  // It rejects when the player closes the sheet; the link is there to copy either way.
  share.onclick = () => navigator.share({ title: document.title, url: inputById("invitation").value }).catch(() => {});
}
