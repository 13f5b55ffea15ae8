/** What `abax/games` is to an entrant. It needs only the types, since the rules come with `context.state`. */
export {};
