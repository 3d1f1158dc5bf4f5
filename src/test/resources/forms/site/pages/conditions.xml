<page>
  <form>
    <field name="text"/>
    <field name="amount" type="decimal" message="form.choice"/>
    <check into="padded"><sql>SELECT CAST(:amount AS DECIMAL(20, 10)) AS padded</sql></check>
    <refuse if="text" field="text" message="form.taken"/>
    <refuse if="padded" unless="padded = 2.50" field="amount" message="form.invalid"/>
  </form>
</page>
