<page title="journal.title" stylesheet="xsl/tour/journal.xsl xsl/layout.xsl">
  <data source="journal"/>
  <content>
    <p class="lead" string="journal.lead"/>
    <search-form/>
    <entries/>
    <edit files="data/journal/ site.xml xsl/tour/journal.xsl"/>
  </content>
</page>
