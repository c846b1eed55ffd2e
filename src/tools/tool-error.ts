/** "This did not happen." The message goes to the model and may be shown to the user. */
export class ToolError extends Error {
  override readonly name = 'ToolError';
}
