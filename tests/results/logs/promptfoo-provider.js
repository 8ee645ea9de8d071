module.exports = class {
  id = () => "flaky";
  callApi = async (prompt) => (prompt.includes("fox") ? { error: "the provider hung up" } : { output: prompt });
};
