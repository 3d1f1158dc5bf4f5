<page title="typefaces.title" stylesheet="xsl/tour/typefaces.xsl xsl/layout.xsl">
  <param name="p" type="integer" min="1" default="1"/>
  <data source="typefaces" page="p" size="6"/>
  <content>
    <p class="lead" string="typefaces.lead"/>
    <typefaces/>
    <edit files="site.xml migrations/ xsl/tour/typefaces.xsl"/>
  </content>
</page>
