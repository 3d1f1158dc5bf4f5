<!-- Routed in site.xml. The stylesheet reads the Markdown file as <article>. -->
<page document="data/journal/{id}.md" stylesheet="xsl/tour/journal.xsl xsl/layout.xsl">
  <param name="id"/>
</page>
