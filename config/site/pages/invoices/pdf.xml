<?xml-model href="../../../../src/main/resources/schema/page.xsd"?>
<page format="pdf" stylesheet="xsl/invoices/pdf.xsl" filename="invoice.pdf">
  <body max-size="1MB"/>
  <validate schema="schema/invoice.xsd"/>
  <pdf profile="PDF/A-2a"/>
</page>
