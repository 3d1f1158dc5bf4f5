<page title="journal.search.title" stylesheet="xsl/tour/journal.xsl xsl/layout.xsl">
  <param name="q"/>
  <data source="journal-hits" name="hits" page="p" size="10"/>
  <content>
    <search-form/>
    <hits/>
    <p><a href="/journal" string="journal.back"/></p>
    <edit files="site.xml pages/journal/search.xml xsl/tour/journal.xsl"/>
  </content>
</page>
