// The sandboxed frame. It runs no code of the bot's, and passes on one short text for each message that the page sent.
onmessage = ({ source, data: { script, start }, ports: [page] }) => {
  if (source !== parent) return;
  onmessage = null;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
  let owed = 1;
  worker.postMessage(start);
  /** @param {Event} event */
  function end(event) {
    event.preventDefault();
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    page.postMessage(null);
  }
  page.onmessage = ({ data }) => {
    owed++;
    worker.postMessage(data);
  };
  worker.onmessage = (event) => {
    const isReply = owed-- > 0 && typeof event.data === "string" && event.data.length <= LIMITS.reply;
    if (isReply) page.postMessage(event.data);
    else end(event);
  };
  worker.onerror = end;
};
