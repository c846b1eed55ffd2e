/** The file tools that ask for approval. In an evaluation they get it, since they cannot leave its folder. */
export const WRITING_FILE_TOOLS = ['create_file', 'edit_file'];
