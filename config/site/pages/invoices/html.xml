<?xml-model href="../../../../src/main/resources/schema/page.xsd"?>
<page title="invoice.title" stylesheet="xsl/invoices/html.xsl xsl/layout.xsl">
  <body max-size="1MB"/>
  <validate schema="schema/invoice.xsd" on-error="continue"/>
</page>
