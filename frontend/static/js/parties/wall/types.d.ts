/** What each view of the wall is made with. */
interface WallContext {
  /** It is aborted when the view is replaced, or the wall is stopped. */
  signal: AbortSignal;
  /** For the host: called with the row whose name was pressed. */
  onPick?: (row: PartyRow) => void;
}
