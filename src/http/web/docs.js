// Starts Swagger UI, which the page loads as a global.

/** @type {(options: object) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

startSwaggerUi({
  url: "openapi.yaml",
  dom_id: "#docs",
  tryItOutEnabled: true,
  // The default would send the spec's address to a public validator.
  validatorUrl: null,
});
