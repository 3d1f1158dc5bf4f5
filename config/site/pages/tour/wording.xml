<page title="wording.title" stylesheet="xsl/tour/wording.xsl xsl/layout.xsl">
  <content>
    <p class="lead" string="wording.lead"/>
    <examples/>
    <edit files="strings/en.xml strings/fr.xml xsl/tour/wording.xsl"/>
  </content>
</page>
