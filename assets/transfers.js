// Talking to the server's /api routes: answers, refusals, uploads with progress, and saving files.
window.bioaxes = window.bioaxes || {};

(function (bioaxes) {
  const NO_SERVER = "The server does not answer. Start bioaxes again.";
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);

  // Resolves to the response, or fails with words for the user.
  bioaxes.ask = async (url, options) => {
    const response = await fetch(url, options).catch(() => Promise.reject(new Error(NO_SERVER)));
    if (response.headers.has("X-Refused")) throw new Error((await response.json()).error);
    if (!response.ok) throw new Error(`The server failed (${response.status}). See its terminal.`);
    return response;
  };

  // Dash never repeats a request that found no server, so the page stays behind. jobs.js reloads it.
  const { fetch: plainFetch } = window;
  window.fetch = (url, options) =>
    plainFetch(url, options).catch((error) => {
      bioaxes.isBehind ||= /_dash-|api\/(slots|switch)/.test(url);
      throw error;
    });

  bioaxes.saveFile = (blob, name) => {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(URL.revokeObjectURL, 60000, href);
  };

  bioaxes.element = (tag, className, ...children) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  };

  // Only XMLHttpRequest reports an upload's progress. It streams the file from disk.
  function send(request, url, file, onProgress) {
    return new Promise((resolve, reject) => {
      request.open("PUT", `${url}?${new URLSearchParams({ name: file.name })}`);
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onerror = () => reject(new Error(NO_SERVER));
      request.onload = () => {
        const answer = request.response || { error: "The upload failed. Is the disk full?" };
        if (answer.error) reject(new Error(answer.error));
        else resolve(answer);
      };
      request.send(file);
    });
  }

  const underWay = new Map();
  // A file's row names the store that gets its record. A file chosen elsewhere is a run to import.
  const partsOf = (button) => {
    const row = button.closest(".file-row, .card");
    const store = row.dataset.uploadsTo && JSON.parse(row.dataset.uploadsTo);
    return { store, key: row.dataset.uploadsTo, status: row.querySelector(".upload-status") };
  };

  async function upload(button, file) {
    const { store, key, status } = partsOf(button);
    const limit = Number(document.querySelector("[data-upload-limit]").dataset.uploadLimit);
    const tell = (data) => store && bioaxes.setUpload(store, data);
    const bar = document.createElement("progress");
    try {
      if (file.size > limit) {
        throw new Error(
          `${file.name} is over the upload limit of ${limit / 2 ** 20} MB. ` +
            "Compress it with gzip, or give it to the command: bioaxes run.",
        );
      }
      underWay.get(key)?.abort();
      const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
      underWay.set(key, request);
      // A record with no checksum tells the form that the upload is not finished.
      tell({ file: file.name });
      status.replaceChildren(`Uploading ${file.name}`, bar);
      const url = store ? "/api/uploads" : "/api/imports";
      const answer = await send(request, url, file, (share) => (bar.value = share));
      status.replaceChildren();
      if (!store) bioaxes.go(answer.href);
      tell(answer);
    } catch (error) {
      tell(null);
      status.replaceChildren(bioaxes.element("span", "error", error.message));
    }
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { upload: role, forget, remove, store, value } = button?.dataset || {};
    if (forget || remove) {
      const parts = partsOf(button);
      underWay.get(parts.key)?.abort();
      parts.status.replaceChildren();
      setProps(parts.store, { data: remove ? { removed: true } : null });
    }
    if (store) setProps(store, { data: { ...JSON.parse(value), clicked: Date.now() } });
    if (role) {
      const chooser = Object.assign(document.createElement("input"), { type: "file" });
      chooser.onchange = () => chooser.files.length && upload(button, chooser.files[0]);
      chooser.click();
    }
  });

  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      const button = event.target.closest(".file-row")?.querySelector("[data-upload]");
      const file = event.dataTransfer.files[0];
      if (button) event.preventDefault();
      if (button && file && type === "drop") upload(button, file);
    });
  }
})(window.bioaxes);
