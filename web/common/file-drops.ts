import { useLayoutEffect, useState } from "preact/hooks";

/** The whole page takes the drop, so that the user need not aim. Returns whether files are being dragged over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}

/** A browser leaves the page to open a file that is dropped on it. This refuses any drop that no view has taken. */
export function refuseFileDrops(): void {
  const refuse = (event: DragEvent): void => {
    const isOnFileInput = event.target instanceof HTMLInputElement && event.target.type === "file";
    if (event.defaultPrevented || isOnFileInput || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  };
  addEventListener("dragover", refuse);
  addEventListener("drop", refuse);
}
