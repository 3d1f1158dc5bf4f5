<!-- Every status from 400 to 499 that has no page of its own, such as pages/404.xml. -->
<page stylesheet="xsl/errors.xsl xsl/layout.xsl">
  <param name="status" type="integer"/>
</page>
