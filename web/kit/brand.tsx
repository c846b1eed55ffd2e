export function Brand() {
  return (
    <span className="brand">
      <img src="web/icon.svg" alt="" width="24" height="24" />
      Tercet
    </span>
  );
}
