import { InputError } from "../errors.js";

const PATH_MISTAKES: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of the path is not a folder",
  EEXIST: "a part of the path is not a folder",
  EACCES: "permission denied",
  EROFS: "the file system is read-only",
  ENAMETOOLONG: "the name is too long",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
};

/** Turns a failure that the user's choice of path explains into their mistake. */
export function explainFileError(error: unknown, action: string): unknown {
  const reason = PATH_MISTAKES[(error as NodeJS.ErrnoException).code ?? ""];
  return reason ? new InputError(`cannot ${action}: ${reason}`) : error;
}
