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
