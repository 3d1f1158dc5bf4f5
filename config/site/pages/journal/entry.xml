<!-- Routed in site.xml. The document, not this template, is what the first stylesheet reads. -->
<page document="data/journal/{id}.xml" stylesheet="xsl/tour/journal.xsl xsl/layout.xsl">
  <param name="id"/>
</page>
