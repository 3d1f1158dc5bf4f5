<page>
  <form invalidates="totals counts">
    <field name="writer"/>
    <field name="serial"/>
    <field name="message"/>
    <insert record="entry"/>
    <insert record="audit"/>
  </form>
</page>
