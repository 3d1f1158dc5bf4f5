<?xml-model href="../../../../src/main/resources/schema/page.xsd"?>
<!-- The form works without the script, which shows the result on this page and adds the source lines to it. -->
<page title="invoice.title">
  <content>
    <link rel="stylesheet" href="/invoices.css"/>
    <p class="lead" string="invoice.lead"/>
    <form id="converter" method="post" action="/invoices/html" enctype="multipart/form-data">
      <label class="drop-zone">
        <span string="invoice.drop"/>
        <input type="file" name="file" accept=".xml,application/xml" required="required"/>
      </label>
      <p class="converter-actions">
        <button id="show" string="invoice.show"/>
        <button id="download" formaction="/invoices/pdf" string="invoice.download"/>
      </p>
      <p id="failure" hidden="hidden" role="alert" string="invoice.failed"/>
    </form>
    <p class="examples">
      <a href="/invoices/valid.xml" download="download" string="invoice.example.valid"/>
      <a href="/invoices/invalid.xml" download="download" string="invoice.example.invalid"/>
    </p>
    <div id="output" aria-live="polite"/>
    <edit files="pages/invoices/html.xml pages/invoices/pdf.xml schema/invoice.xsd xsl/invoices/"/>
    <script src="/invoices.js" defer="defer"/>
  </content>
</page>
