declare module '#embedded/*' {
  const archive: string;
  export default archive;
}
